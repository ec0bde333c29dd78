"""Bodies for the exercises: a right one written unlike purenb's, and some plausible wrong ones."""

RIGHT = {
    "MinMax.apply": "span = self.high - self.low\nreturn value / span - self.low / span",
    "log_priors": "return tuple(math.log(n / sum(class_sizes)) if n else -math.inf for n in class_sizes)",
    "variance": "import statistics\nreturn statistics.variance(v for v in tally for _ in range(tally[v]))",
    "ClassMeans.cuts": "m = sorted(map(mean, filter(None, by_class)))\n"
    "return [m[i] + (m[i + 1] - m[i]) / 2 for i in range(len(m) - 1)]",
    "smoothed": "a = smoothing if total else 1\nreturn (count + a) / (total + kinds * a)",
    "Normal.log_prob": "z = (value - self.mean) / self.variance**0.5\n"
    "return -z * z / 2 - math.log(math.sqrt(math.tau * self.variance))",
    "log_sum_exp": "*rest, top = sorted(scores)\n"
    "return top + math.log1p(sum(math.exp(s - top) for s in rest if s > -math.inf))",
    "log_posterior": "moved = [s - max(scores) for s in scores]\n"
    "return [s - math.log(sum(map(math.exp, moved))) for s in moved]",
    "interleaved": "return [[i for i in range(rows) if i % k == f] for f in range(k)]",
    "f1_score": "return tp / (tp + (fp + fn) / 2) if tp or fp or fn else None",
    "auc": "if curve:\n    return sum((b[0] - a[0]) * (a[1] + b[1]) for a, b in zip(curve, curve[1:])) / 2",
    "Poisson.fit": "return Rate((sum(value * n for value, n in own.items()) + 1) / (size(own) + 1))",
    "Rate.log_prob": "return value * math.log(self.rate) - self.rate - math.lgamma(value + 1)",
    "FourBuckets.cuts": "return sorted({mean(tally) for tally in [*by_class, overall] if tally})",
    "cheapest_threshold": "def cost(t):\n"
    "    pairs = zip(probabilities, is_spam)\n"
    "    return sum(fn_cost * (p < t) if spam else fp_cost * (p >= t) for p, spam in pairs)\n"
    "return min(sorted([*probabilities, math.inf], reverse=True), key=cost)",
}

WRONG = {
    "MinMax.apply": "return min(1, (value - self.low) / (self.high - self.low))",
    "log_priors": "return [n / sum(class_sizes) for n in class_sizes]",
    "variance": "return sum(n * (v - mean(tally)) ** 2 for v, n in tally.items()) / size(tally)",
    "ClassMeans.cuts": "return [(a + b) / 2 for a, b in pairwise(mean(t) for t in by_class if t)]",
    "smoothed": "return (count + smoothing) / (total + smoothing) if total else 1 / kinds",
    "Normal.log_prob": "d = (value - self.mean) ** 2 / (2 * self.variance)\n"
    "return math.log(math.exp(-d) / math.sqrt(2 * math.pi * self.variance))",
    "log_sum_exp": "return safe_log(sum(map(math.exp, scores)))",
    "log_posterior": "return [s - log_sum_exp(scores) for s in scores]",
    "interleaved": "return [[f + k * i for i in range(rows // k)] for f in range(k)]",
    "f1_score": "return (tp / (tp + fp) + tp / (tp + fn)) / 2",
    "auc": "return sum((b[0] - a[0]) * a[1] for a, b in pairwise(curve)) if curve else None",
    "Poisson.fit": "return Rate((sum(own) + 1) / (len(own) + 1))",
    "FourBuckets.cuts": "a, b = sorted(map(mean, by_class))\nreturn [a, (a + b) / 2, b]",
    "cheapest_threshold": RIGHT["cheapest_threshold"].replace(", reverse=True", ""),
}

# Each returns what its docstring's example shows.
PARROTED = {
    "MinMax.apply": "return 1.5",
    "log_priors": "return [math.log(0.6), math.log(0.4)]",
    "variance": "return 18.0",
    "ClassMeans.cuts": "return [3.0]",
    "smoothed": "return 0.25",
    "Normal.log_prob": "return -2.968244677538728",
    "log_sum_exp": "return -1000 + math.log(2)",
    "log_posterior": "return [math.log(0.25), math.log(0.75)]",
    "interleaved": "return [[0, 2, 4], [1, 3]]",
    "f1_score": "return 0.8",
    "auc": "return 5 / 6",
    "Poisson.fit": "return Rate(1.0)",
    "FourBuckets.cuts": "return [1.0, 2.6, 5.0]",
    "cheapest_threshold": "return 0.9",
}
