"""TCP, TLS and websocket frames: the adapter over the sans-I/O layer of `websockets`. It knows no request."""
