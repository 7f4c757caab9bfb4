"""Starting and stopping a server's background jobs. A command that opens the service briefly runs none of them."""

from contextlib import AbstractAsyncContextManager

from tickwork.background import running
from tickwork.core.jobs.archiver import Archiver
from tickwork.core.jobs.maintenance import run_maintenance
from tickwork.core.jobs.slow_loads import slow_load_queue
from tickwork.core.jobs.timekeeper import Timekeeper
from tickwork.core.service import Service


def running_jobs(service: Service) -> AbstractAsyncContextManager[None]:
    database, snapshots = service.database, service.snapshots
    archiver = Archiver(service)
    slow_loads = slow_load_queue(database, snapshots)
    snapshots.on_keep, snapshots.on_abandoned_load = archiver.notice, slow_loads.add
    return running(Timekeeper(service).run(), run_maintenance(database), archiver.queue.run(), slow_loads.run())
