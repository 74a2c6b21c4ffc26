"""Connections: websockets and HTTP on one port, and requests on their way to the features."""
