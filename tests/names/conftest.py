import pytest

from anchortrans.names import train_name_model
from tests.names import invented


@pytest.fixture(scope="session")
def model():
    return train_name_model(invented.pairs(), "ka")


@pytest.fixture
def model_file(model, tmp_path):
    model.save(tmp_path / "ka.names")
    return tmp_path / "ka.names"
