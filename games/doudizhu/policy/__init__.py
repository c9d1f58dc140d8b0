"""The learned part of `strong`. It works on arrays of many hands at once, as training needs."""
