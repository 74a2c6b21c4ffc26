"""One function for each request. It returns the reply, or nothing for a plain `ok`."""

from logik_protocol.messages import requests
from logik_server.net.handlers import finding, identity, listing, playing, studying
from logik_server.net.session import Handler

HANDLERS: dict[type[requests.Request], Handler] = {
    requests.Hello: identity.hello,
    requests.Ping: identity.ping,
    requests.Rename: identity.rename,
    requests.Queue: finding.queue,
    requests.Create: finding.create,
    requests.Unqueue: finding.unqueue,
    requests.OfferRematch: finding.rematch,
    requests.Lobby: listing.lobby,
    requests.Browse: listing.browse,
    requests.Playing: listing.playing,
    requests.Unfinished: listing.unfinished,
    requests.History: listing.history,
    requests.Stats: listing.stats,
    requests.Leaderboard: listing.leaderboard,
    requests.Join: playing.join,
    requests.Watch: playing.watch,
    requests.Unwatch: playing.unwatch,
    requests.SetCode: playing.set_code,
    requests.Guess: playing.guess,
    requests.Resign: playing.resign,
    requests.Chat: playing.chat,
    requests.Mute: playing.mute,
    requests.Export: playing.export,
    requests.Analyse: studying.analyse,
    requests.Count: studying.count,
}
