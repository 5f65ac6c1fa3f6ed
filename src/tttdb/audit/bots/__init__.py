"""One module or package for each way of asking a bot."""
