from web.cli import zonkcam

zonkcam(prog_name="zonkcam")
