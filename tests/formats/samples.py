"""Small files of each format, built from their specifications."""

import io
import zipfile
import zlib
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

FAULTS = Path(__file__).parent / "faults"
"""Small model-written files, each of a kind that is easily misread."""


def written(path, content, encoding="utf-8"):
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def xlsx(corner=(0, 0), **sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return buffer.getvalue()


def ods(rows, repeat=""):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        attributes = f'{repeat.format("columns")} office:value-type="{kind}"'
        return f"<table:table-cell {attributes}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(
        f"<table:table-row {repeat.format('rows')}>{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def docx(body):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return zipped(
        {
            "_rels/.rels": '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/>'
            "</Relationships>",
            "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f'<w:styles {space}><w:style w:styleId="1"><w:name w:val="heading 1"/>'
            "</w:style></w:styles>",
            "word/footer1.xml": f"<w:ftr {space}><w:p><w:r><w:t>Wretched footer</w:t></w:r></w:p></w:ftr>",
        }
    )


def epub(pages, **more):
    """The archive lists the pages backwards, so that only the spine gives their order."""
    items = "".join(f'<item id="p{n}" href="page%20{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    files = {
        f"OPS/page {n}.xhtml": f"<html><head><title/></head><body>{page}</body></html>"
        for n, page in enumerate(pages)
    }
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": f'<package><manifest>{items}<item id="nav" href="nav.xhtml" properties="nav"/>'
            f'</manifest><spine><itemref idref="nav"/>{spine}</spine></package>',
            "OPS/nav.xhtml": "<p>Wretched contents</p>",
            **dict(reversed(files.items())),
            **more,
        }
    )


def pdf(pages, encoding=""):
    font = f"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier{encoding}>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode()]
    for lines in pages:
        shown = "".join(f"({escape(line)}) Tj T* " for line in lines)
        stream = zlib.compress(f"BT /F 10 Tf 12 TL 50 750 Td {shown}ET".encode())
        page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        objects += [
            page.encode(),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    content, offsets = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        offsets += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (size, len(content))
    return content + b"xref\n0 %d\n" % size + offsets + trailer
