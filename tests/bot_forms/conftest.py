import pytest
from support import need_sandbox


@pytest.fixture(params=[False, True], ids=["plain", "sandbox"])
def sandbox(request):
    if request.param:
        need_sandbox()
    return request.param
