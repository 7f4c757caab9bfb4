"""The private PostgreSQL cluster that Tickwork runs when it is given no database."""

from tickwork.ops.cluster.lifetime import default_data_dir, has_cluster, private_cluster, reach_cluster

__all__ = ["default_data_dir", "has_cluster", "private_cluster", "reach_cluster"]
