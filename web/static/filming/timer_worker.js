// A worker that answers after so many milliseconds. A hidden page's own timers fire only once a second.
onmessage = ({ data: ms }) => setTimeout(() => postMessage(null), ms);
