"""Every RQ job calls `kibitz_worker.shared.solver.solve`, so this name must stay."""

from kibitz_worker.redis.rq_worker import solve as solve
