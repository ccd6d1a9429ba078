-- What watchmen say.
return {
    intruder = { "Intruder!", "You there! Stop!" },
    trouble = {
        { "Who left the vault open? Spread out.", facts = { what = "door" }, reply = "on_it" },
        { "Where has Moss got to? Look round, all of you.", facts = { what = "sentry" }, reply = "on_it" },
    },
    on_it = { "On my way.", "Right, {listener}." },
}
