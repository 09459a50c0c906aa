"""The HTTP service and its page. Worker processes import this package, so it loads nothing."""
