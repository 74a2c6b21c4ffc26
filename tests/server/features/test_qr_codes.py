import segno


async def test_a_guest_gets_a_links_modules_and_no_more_than_a_link(host):
    guest, link = await host.guest(), "https://club.example/échecs/t/abcdefghijklmnop"
    lines = (await guest.ok("qr", link=link))["lines"]
    assert lines[0].startswith("11111110") and lines[0].endswith("01111111") and len(lines) == len(lines[0])
    assert [bytearray(map(int, line)) for line in lines] == list(segno.make_qr(link.encode()).matrix)
    assert await guest.refused("qr", link="x" * 201) == await guest.refused("qr", link="") == "bad_message"
