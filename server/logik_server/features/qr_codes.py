"""Draws links as QR codes, for the browser client, which has no libraries."""

from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles

_LONGEST_LINK = 200


class QrCodes(Feature):
    @handles(requests.DrawQr, rate=Rate.LISTS)
    async def draw(self, caller: Caller, request: requests.DrawQr) -> replies.QrDrawn:
        import segno

        link = request.link.encode()
        if not 0 < len(link) <= _LONGEST_LINK:
            raise Refusal("bad_message", _("A link for a QR code has 1 to {most} bytes.", most=_LONGEST_LINK))
        return replies.QrDrawn(tuple("".join(map(str, line)) for line in segno.make_qr(link).matrix))
