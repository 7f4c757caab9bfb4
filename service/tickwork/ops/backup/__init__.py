"""Backups. They need none of PostgreSQL's programs, so they work wherever the server does."""

from tickwork.ops.backup.backup_file import open_backup
from tickwork.ops.backup.dump import take_backup
from tickwork.ops.backup.load import restore

__all__ = ["open_backup", "restore", "take_backup"]
