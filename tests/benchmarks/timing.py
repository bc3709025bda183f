import time


def timed(work, *arguments, clock=time.perf_counter):
    """Milliseconds."""
    began = clock()
    work(*arguments)
    return 1000 * (clock() - began)


def cpu(work, *arguments):
    return timed(work, *arguments, clock=time.process_time)
