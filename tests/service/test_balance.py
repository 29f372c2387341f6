"""Kept-alive connections, as a proxy holds them, are shared by the server's processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil

from kibitz_service.balance import Loads
from tests.servers import wait_until

CLIENTS = 16


def ask(connection):
    connection.request("GET", "/healthz")
    response = connection.getresponse()
    response.read()
    return response.status


def connections_of(process):
    return [it for it in process.net_connections() if it.status == psutil.CONN_ESTABLISHED]


def test_a_process_that_comes_late_gets_its_share_of_open_connections(rigged):
    service = rigged.service(redis_url=rigged.redis().url, processes=2)
    wait_until(lambda: len(service.family()) == 3)
    _, *processes = service.family()

    def clients_of(process):
        return sum(it.laddr.port == service.port for it in connections_of(process))

    processes[1].suspend()
    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        address = ("127.0.0.1", service.port)
        clients = [stack.enter_context(closing(HTTPConnection(*address))) for _ in range(CLIENTS)]
        assert list(pool.map(ask, clients)) == [200] * CLIENTS
        assert clients_of(processes[1]) == 0
        processes[1].resume()

        def is_shared():
            assert list(pool.map(ask, clients)) == [200] * CLIENTS
            return min(map(clients_of, processes)) >= CLIENTS // 4

        wait_until(is_shared)


def test_a_new_connection_is_left_to_the_process_with_least_to_do():
    loads = Loads(2)
    first = loads.new_share([])
    second = loads.new_share([first])
    first.publish(in_line=0, connections=5)
    second.publish(in_line=0, connections=4)
    assert (first.should_accept(), second.should_accept()) == (False, True)
    second.publish(in_line=1, connections=4)
    assert (first.should_accept(), second.should_accept()) == (True, False)
    assert loads.new_share([second]).index == first.index
