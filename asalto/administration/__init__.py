"""The parts of the operator's admin, which `asalto.admin` puts together."""
