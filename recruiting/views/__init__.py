"""The pages of strangers, of applicants and of the GMs who answer them."""
