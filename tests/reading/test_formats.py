import datetime
import sys
import zipfile
from email.message import EmailMessage

import docx
import pytest

from timegraph.reading import decoding

PAGE = """<html><head><title>Port shut | Daily</title><style>p {}</style>
<meta property="article:modified_time" content="2020-01-01">{date}</head>
<body class="has-sidebar"><header>Daily, since 1850</header><nav>Home</nav>
<div class="with-sidebar"><div class="cookie-bar">We use cookies</div>
<h1>Port shut</h1><p>The <b>port</b> shut on
  3&nbsp;May.<sup><a href="#n">[1]</a></sup><script>var x = "1999";</script></p>
<ul><li>Cranes stopped</li><li>Ships left</li></ul><p hidden>Draft</p>
<table><tr><td>4 May</td><td>Talks began</td></tr></table>
<ul><li><a href="/a">Fire in 1990</a></li><li><a href="/b">Flood in 1991</a></li></ul>
</div><footer>Copyright 2024</footer></body></html>"""
ARTICLE = (
    "Port shut\n\nThe port shut on 3 May.\n\nCranes stopped\n\nShips left\n\n4 May: Talks began"
)


@pytest.mark.parametrize(
    "date",
    [
        '<meta property="article:published_time" content="2018-05-06T00:00:00Z">',
        '<META NAME="DC.date" CONTENT="6 May 2018">',
        '<script type="application/ld+json">{"datePublished": "2018-05-06"}</script>',
    ],
)
def test_html_gives_the_article_and_its_date(read, date):
    [record] = read("a.html", PAGE.replace("{date}", date))
    assert (record.text, record.date) == (ARTICLE, "2018-05-06")


def test_a_page_of_several_articles_keeps_them_all(read):
    [record] = read("a.htm", "<article>It rained all day.</article><article>It dried.</article>")
    assert record.text == "It rained all day.\n\nIt dried."


def test_long_comments_do_not_displace_a_short_story(read):
    comments = f"<div id='comments'>{'<p>I was there in 1970.' * 20}</div>"
    [record] = read("a.html", f"<div class='has-sidebar'><h1>Port</h1><p>It shut.</div>{comments}")
    assert record.text == "Port\n\nIt shut."


def test_markdown(read):
    source = (
        "---\ntitle: 'Port shut'\ndate: 2018-05-06\n---\nThe **[port](a.html)** shut on\n3 May.\n"
        "- Cranes stopped\n- Ships left\n\n| 4 May | Talks began |\n|---|---|\n"
    )
    [record] = read("a.md", source.replace("\n", "\r\n"))
    assert (record.text, record.date) == (ARTICLE, "2018-05-06")


def test_a_markdown_list_keeps_the_years_that_number_it(read):
    [record] = read("a.md", "The port shut in\n1998. It opened again.\n\n2001. It was sold.")
    assert "1998" in record.text and "2001" in record.text


def test_word(read, tmp_path):
    document = docx.Document()
    document.add_heading("Port shut")
    for text in ARTICLE.split("\n\n")[1:-1]:
        document.add_paragraph(text)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "4 May", "Talks began"
    document.save(tmp_path / "a.docx")
    assert [(item.text, item.date) for item in read("a.docx")] == [(ARTICLE, None)]
    document.core_properties.created = datetime.datetime(2018, 5, 6)
    document.save(tmp_path / "a.docx")
    assert read("a.docx")[0].date == "2018-05-06"


def test_a_word_file_that_unpacks_too_far_is_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 20_000)
    assert "unpacks to 20,000 bytes" in read("a.docx")[0].cause


def test_a_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert "[files]" in read("a.pdf", "%PDF-")[0].cause


def pdf(*pages):
    """A PDF whose pages are lists of (size, height on the page, text)."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /CreationDate (D:20180506101500Z) >>",
    ]
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    for lines in pages:
        ink = "\n".join(f"BT /F {size} Tf 72 {y} Td ({text}) Tj ET" for size, y, text in lines)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources {font} "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(ink)} >>\nstream\n{ink}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 3 0 R >>\n%%EOF"


def test_pdf_keeps_paragraphs_and_drops_page_numbers(read):
    first = [
        (18, 720, "Port shut"),
        (11, 700, "The port shut in Sep-"),
        (11, 687, "tember, and the last ship left on"),
        (11, 674, "Monday."),
        (11, 648, "Talks began on 4"),
        (9, 40, "Page 1"),
    ]
    [record] = read("a.pdf", pdf(first, [(11, 720, "October."), (9, 40, "Page 2")]))
    assert [" ".join(part.split()) for part in record.text.split("\n\n")] == [
        "Port shut",
        "The port shut in September, and the last ship left on Monday.",
        "Talks began on 4 October.",
    ]
    assert record.date == "2018-05-06"


def test_a_scanned_pdf_says_so(read):
    assert "no text layer" in read("a.pdf", pdf([]))[0].cause


def mail(body, **content):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Café", "Sun, 06 May 2018 23:30:00 -0700"
    message.set_content(body, **content)
    message.add_attachment(b"\0\1", maintype="image", subtype="png")
    return message.as_bytes()


@pytest.mark.parametrize(
    "data",
    [
        mail("The café shut."),
        mail("The café shut.", charset="cp1252", cte="quoted-printable").replace(b"\n", b"\r\n"),
        mail("<p>The caf&eacute; shut.</p>", subtype="html", cte="base64"),
    ],
)
def test_mail_is_dated_by_the_senders_own_day(read, data):
    [record] = read("a.eml", data)
    assert (record.text, record.date) == ("Café\n\nThe café shut.", "2018-05-06T23:30:00")


@pytest.mark.parametrize(
    "body",
    [
        "It opened.\n\nOn Tue, May 1, 2018 at 9:00 AM Desk wrote:\n> It shut yesterday.",
        "On 1 May 2018, Desk\n<desk@example.org> wrote:\n\n> It shut yesterday.\n\nIt opened.",
        "It opened.\n\n-----Original Message-----\nFrom: Desk\nSent: Tuesday, May 1, 2018 9:00 AM\n"
        "Subject: Café\n\nIt shut yesterday.",
    ],
)
def test_a_quoted_message_keeps_its_own_date(read, body):
    reply, quoted = read("a.eml", mail(body))
    assert (reply.id, reply.text) == ("a.eml", "Café\n\nIt opened.")
    assert (quoted.text, quoted.date) == ("It shut yesterday.", "2018-05-01")


def test_mailbox(read):
    box = b"".join(b"From desk\n" + mail(text) + b"\n" for text in ("It shut.", "It opened."))
    assert [(item.id, item.text[6:]) for item in read("a.mbox", box)] == [
        ("a.mbox#1", "It shut."),
        ("a.mbox#2", "It opened."),
    ]
    bad, good = read("a.mbox", box.replace(b'charset="utf-8"', b'charset="none"', 1))
    assert bad.place.endswith("message 1") and good.id == "a.mbox#2"


def test_a_message_forwarded_as_an_attachment_keeps_its_own_date(read):
    outer, inner = EmailMessage(), EmailMessage()
    outer["Date"], inner["Date"] = "6 May 2018 09:00 +0100", "1 May 2018 09:00 +0100"
    outer.set_content("It opened.")
    inner.set_content("It shut yesterday.")
    outer.add_attachment(inner, filename="old.eml")
    assert [(it.id, it.date[:10], it.text) for it in read("a.eml", bytes(outer))] == [
        ("a.eml", "2018-05-06", "It opened."),
        ("a.eml#attached-1", "2018-05-01", "It shut yesterday."),
    ]


def test_the_text_of_a_message_goes_on_after_a_picture(read):
    message = EmailMessage()
    message.set_content("It shut.")
    message.add_attachment(b"x", "image", "png", disposition="inline")
    message.add_attachment("It opened.", disposition="inline")
    message.add_attachment("A log.", disposition="inline", filename="log.txt")
    assert [it.text for it in read("a.eml", bytes(message))] == ["It shut.\n\nIt opened."]


@pytest.mark.parametrize(
    "front",
    [
        "---\n# a comment\n\ndate: 2020-01-05\n---",
        "---\nlast-changed: 2021-01-01\ndate: '2020-01-05' # a draft\n...",
    ],
)
def test_front_matter_as_yaml_allows_it(read, front):
    [record] = read("a.md", f"{front}\nIt shut.")
    assert (record.date, record.text) == ("2020-01-05", "It shut.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "A <script> tag, or a <select>.\n\nIt shut."),
        ("a.html", "<html><body><p>A warning.</p></body></html><p>It shut.</p>"),
    ],
)
def test_a_stray_tag_does_not_end_the_text(read, name, content):
    assert read(name, content)[0].text.endswith("\n\nIt shut.")


TIMEML = """<TimeML><TEXT>It <EVENT eid="e1">shut</EVENT> in <TIMEX3 tid="t1" value="1998">1998
</TIMEX3>, not <TIMEX3 tid="t2" value="2001">2001</TIMEX3></TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1"/>
<TLINK lid="l2" relType="is_included" eventInstanceID="ei1" relatedToTime="t1"/>
<TLINK relType="BEFORE" eventInstanceID="ei1" relatedToTime="t2"/></TimeML>"""


def test_timeml_written_by_hand(read):
    links = read("a.tml", TIMEML)[0].annotated.links
    assert [(it.id, it.relation) for it in links] == [("l1", "IS_INCLUDED"), ("l2", "BEFORE")]
    assert "'t1' is used 2 times" in read("a.tml", TIMEML.replace('"t2"', '"t1"'))[0].cause
    assert "TIMEX3 on line 2 has no tid" in read("a.tml", TIMEML.replace('tid="t2"', ""))[0].cause
