import signal

# A script's background job ignores Ctrl-C, and so would the children that these tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
