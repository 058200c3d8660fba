import numpy as np
import pytest

from probkernel._numerics import cholesky as module


@pytest.fixture(params=[100, 48], ids=["whole", "in blocks"])
def cholesky(request, monkeypatch):
    monkeypatch.setattr(module, "LARGE", request.param)
    return module.cholesky


@pytest.mark.parametrize("overwrite", [False, True])
def test_it_recovers_a_known_factor(cholesky, overwrite):
    R = np.triu(np.random.default_rng(0).normal(size=(70, 70)), 1) + 9 * np.eye(70)
    K = R.T @ R
    result = cholesky(K, overwrite=overwrite)
    np.testing.assert_allclose(np.triu(result), R, atol=1e-10)
    assert np.shares_memory(result, K) == overwrite
    assert np.allclose(K, R.T @ R) != overwrite


@pytest.mark.parametrize("overwrite", [False, True])
def test_an_indefinite_matrix_raises(cholesky, overwrite):
    K = np.eye(70)
    K[3, 60] = K[60, 3] = 2
    with pytest.raises(np.linalg.LinAlgError):
        cholesky(K, overwrite=overwrite)
