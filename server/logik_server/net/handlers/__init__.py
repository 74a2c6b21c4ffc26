"""One function for each request. It returns the reply, or nothing for a plain `ok`."""

from logik_protocol.messages import requests
from logik_server.net.handlers import finding, identity, playing, studying
from logik_server.net.session import Handler

HANDLERS: dict[type[requests.Request], Handler] = {
    requests.Hello: identity.hello,
    requests.Ping: identity.ping,
    requests.Queue: finding.queue,
    requests.Create: finding.create,
    requests.Lobby: finding.lobby,
    requests.Join: playing.join,
    requests.Watch: playing.watch,
    requests.Unwatch: playing.unwatch,
    requests.SetCode: playing.set_code,
    requests.Guess: playing.guess,
    requests.Resign: playing.resign,
    requests.Analyse: studying.analyse,
    requests.Count: studying.count,
}
