"""DXF in millimetres, on the layers CUT and ENGRAVE."""

import io
from collections.abc import Callable

from ezdxf import units
from ezdxf._options import options
from ezdxf.filemanagement import new
from ezdxf.layouts.layout import Modelspace

RED, BLUE = 1, 5
CUT, ENGRAVE = {"layer": "CUT"}, {"layer": "ENGRAVE"}


def drawn(draw: Callable[[Modelspace], None]) -> str:
    # Otherwise every file carries the time and two random ids.
    before = options.write_fixed_meta_data_for_testing
    options.write_fixed_meta_data_for_testing = True
    try:
        drawing = new("R2000", units=units.MM)
        drawing.layers.add("CUT", color=RED)
        drawing.layers.add("ENGRAVE", color=BLUE)
        draw(drawing.modelspace())
        # ezdxf would add these from a set, in an order that changes from run to run.
        for kind in sorted(drawing.entitydb.dxf_types_in_use()):
            drawing.classes.add_class(kind)
        stream = io.StringIO()
        drawing.write(stream)
        return stream.getvalue()
    finally:
        options.write_fixed_meta_data_for_testing = before
