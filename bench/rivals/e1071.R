# One measurement of e1071. Arguments: task, file, columns, clusters, m, distance, iterations, starting centres.
library(e1071)
args <- commandArgs(trailingOnly = TRUE)
task <- args[1]
columns <- as.integer(args[3])
clusters <- as.integer(args[4])
iterations <- as.integer(args[7])
start <- if (length(args) > 7) matrix(as.numeric(strsplit(args[8], ",")[[1]]), ncol = columns, byrow = TRUE) else clusters

timed <- function(work) {
  min(replicate(as.integer(Sys.getenv("REPEATS")), {
    began <- Sys.time()
    work()
    as.numeric(Sys.time() - began, units = "secs")
  }))
}
fit <- function(x, most, ...) {
  set.seed(1)
  found <<- cmeans(x, start, iter.max = most, m = as.numeric(args[5]), dist = args[6], ...)
}

x <- matrix(readBin(args[2], "double", file.size(args[2]) / 8), ncol = columns)
if (task == "fit") {
  seconds <- timed(function() fit(x, iterations))
} else {
  # The time of one iteration alone is taken off, and the set-up with it.
  one <- timed(function() fit(x, 1))
  total <- timed(function() fit(x, iterations, control = list(reltol = 1e-300)))
  # It still stops early once J does not change at all.
  seconds <- (total - one) / (found$iter - 1)
}

peak <- as.numeric(gsub("\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE))) * 1024
cat(sprintf('{"seconds":%g,"peak":%.0f,"iterations":%d,"objective":%.15g,"centers":[%s]}\n',
  seconds, peak, found$iter, found$withinerror * nrow(x), paste(sprintf("%.15g", t(found$centers)), collapse = ",")))
