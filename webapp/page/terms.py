"""What each term on the page means, in one sentence. An input's term is its key."""

TERMS = {
    "prior": ("Prior", "What you believe about the unknown before you see these data."),
    "data": (
        "Data",
        "The observations, which count only through their number, their mean and their spread.",
    ),
    "likelihood": (
        "Likelihood",
        "How well each value of the unknown explains the data; its height is scaled to fit.",
    ),
    "integrated": (
        "Integrated likelihood",
        "How well each value explains the data, averaged over the prior for the other unknown.",
    ),
    "posterior": (
        "Posterior",
        "What you should believe after the data: prior times likelihood, scaled to area 1.",
    ),
    "second": (
        "Second group",
        "Another, independent sample, whose mean is compared with the first’s.",
    ),
    "alone": ("Data alone", "The classical estimate and confidence interval, which use no prior."),
    "mean": ("Mean", "The balance point of a curve, and the usual single best guess."),
    "median": ("Median", "The value with half of the probability on either side."),
    "before": ("Before the data", "What the prior alone says of the quantity on the axis."),
    "sd": ("sd", "The standard deviation: about how far from its mean a curve’s values lie."),
    "variance": ("Variance", "The standard deviation, squared."),
    "precision": (
        "Precision",
        "One over the variance, so the narrower the curve, the higher it is.",
    ),
    "interval": (
        "Credible interval",
        "A range that holds the unknown with the stated probability.",
    ),
    "hdi": ("HDI", "The highest-density interval: the shortest range with the stated probability."),
    "probability": ("Probability", "How sure you should be, which is an area under the curve."),
    "odds": ("Odds", "A probability divided by the probability of its opposite."),
    "density": (
        "Density",
        "A curve’s height: probability per unit, so that areas are probabilities.",
    ),
    "factor": (
        "Bayes factor",
        "How many times the data multiply the odds of one claim against another.",
    ),
    "p-value": (
        "p-value",
        "How likely data this extreme would be if the tested value were the true one.",
    ),
    "weight": (
        "Weight",
        "Each side’s share in the posterior’s estimate; the one worth more observations gets more.",
    ),
    "worth": ("Worth", "The number of observations that would weigh as much as the prior does."),
    "disagree": (
        "Prior and data disagree",
        "The prior gave data like these less than one chance in a hundred.",
    ),
    "next": (
        "Next y",
        "The predictive distribution: what to expect of new observations, noise included.",
    ),
    "e": (
        "e in a number",
        "Times ten to that power: 2.5e−7 is 0.00000025, and 3e9 is 3,000,000,000.",
    ),
    "difference": ("δ", "The first group’s population mean minus the second’s."),
    "ghost": (
        "Pin",
        "A posterior kept to compare with, which may follow the data under its own prior.",
    ),
    "guess": ("Your guess", "Where you expect the posterior to be, and how wide."),
    "mu": ("μ", "The mean of the whole population, of which the data are a sample."),
    "sigma": ("σ", "How much single observations differ from the population’s mean."),
    "prior_mean": ("μ₀", "Your best guess at μ before the data."),
    "prior_sd": (
        "σ₀",
        "How far off you think that guess could be: a normal gives 95% to within two of these.",
    ),
    "prior_variance": (
        "σ₀²",
        "The variance of your prior for μ: the larger, the less sure you are.",
    ),
    "prior_precision": ("τ₀", "One over your prior’s variance: the larger, the surer you are."),
    "prior_n": ("n₀", "How many observations your guess at μ is worth."),
    "prior_shape": (
        "Shape",
        "Half the number of observations that the belief about the spread is worth.",
    ),
    "prior_rate": (
        "Rate",
        "Half the sum of squares of those observations; rate ÷ shape is a guess at σ².",
    ),
    "prior_scale": ("Scale θ", "One over the gamma’s rate."),
    "prior_ig_scale": (
        "Scale b",
        "The inverse-gamma’s scale, which equals the rate of the gamma on 1/σ².",
    ),
    "prior_df": ("Degrees of freedom", "How many observations the guess at σ² is worth."),
    "prior_s2": ("s₀², sₙ²", "The guess at σ², before or after the data."),
    "mix_weight": (
        "w",
        "The probability that μ comes from the prior’s second part, and not its first.",
    ),
    "mix_mean": ("μ₁", "The centre of the prior’s second part."),
    "mix_sd": ("σ₁", "The standard deviation of the prior’s second part."),
    "n": ("n", "The number of observations."),
    "ybar": ("ȳ", "The average of the observations."),
    "s": ("s", "The standard deviation of the observations, with divisor n − 1."),
    "ss": ("ss", "The sum of the observations’ squared distances from their average."),
    "se": (
        "Standard error",
        "How much an estimate would vary from one sample to another: σ/√n for a mean.",
    ),
}
ALSO = {
    "prior_worth": "prior_n",
    "sigma2": "variance",
    "s2": "variance",
    "true_mean": "mu",
    "true_sd": "sigma",
}
_IN_TITLES = {
    "HDI": "hdi",
    "interval": "interval",
    "before": "interval",
    "after": "interval",
    "P(": "probability",
    "sample size": "worth",
    "shape": "prior_shape",
    "rate": "prior_rate",
    "σ² scale": "prior_ig_scale",
    "scale": "prior_scale",
    "df": "prior_df",
    "guess": "prior_s2",
    "weight": "mix_weight",
}


def term(key: str, text: str) -> str:
    return f'<dfn data-term="{key}">{text}</dfn>'


def term_in_title(title: str) -> str:
    """The term that a table's column is headed by."""
    first = title.partition(" ")[0]
    found = (key for words, key in _IN_TITLES.items() if words in title)
    return next(found, first if first in TERMS else "")
