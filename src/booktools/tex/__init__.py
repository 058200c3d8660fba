"""Evaluates TeX as it is written, so that a formula on a page can be tested."""
