from prices.tax import with_tax


def test_tax_is_added():
    assert with_tax(1000, 20) == 1200
