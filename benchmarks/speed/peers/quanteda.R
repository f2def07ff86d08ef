# Usage: Rscript quanteda.R TEXT
suppressMessages(library(quanteda))
quanteda_options(threads = parallel::detectCores())
lines <- readLines(commandArgs(TRUE)[1], encoding = "UTF-8")
counts <- dfm(tokens(lines, remove_punct = TRUE, remove_numbers = TRUE))
cat(sprintf('{"tokens": %.0f}\n', sum(counts)))
