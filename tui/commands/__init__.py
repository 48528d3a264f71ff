"""Everything that the student can do in a lab, by key or by word."""

from labworks.tui.commands import coursework, drawing, filing, general, moving, setting, studying, viewing

GROUPS = [module.group for module in (moving, setting, viewing, drawing, studying, coursework, filing, general)]
COMMANDS = {command.word.template: command for group in GROUPS for command in group.commands}
