"""`labworks sample`"""

from argparse import Namespace

from labworks.cli import output
from labworks.cli.options import recipe_from
from labworks.engine.errors import InputError
from labworks.engine.tables.export import sample_csv
from labworks.engine.text import translator

_ = translator(__name__)


def main(options: Namespace) -> None:
    recipe = recipe_from(options)
    source = recipe.source()
    sample = source.sample(source.params.draw)
    if not sample.dimension:
        raise InputError(_("Lab {lab} has no sample of rows.", lab=recipe.entry.id))
    print(sample_csv(sample), end="")
    output.tell(sample.notes)
