"""Writes small workbooks."""

import zipfile
from io import BytesIO

from xlsxwriter import Workbook


def xlsx(**sheets):
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        for title, cells in sheets.items():
            sheet = book.add_worksheet(title)
            for start, row in cells.items():
                sheet.write_row(start, row)
    return file.getvalue()


def ods(rows, prologue=""):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    table = f'<table:table table:name="Army">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            f"{prologue}<office:document-content {spaces}>{body}</office:document-content>",
        )
    return file.getvalue()


def ods_row(cells, down=1, across=1):
    inner = "".join(
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{across}">'
        f"<text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{inner}</table:table-row>'
