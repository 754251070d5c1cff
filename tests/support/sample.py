from shutbox.components import SECTIONS
from shutbox.settings.effective import sample

SAMPLE = sample(SECTIONS)
