"""The pages of the nights: tonight's, a past one's, and the list of them."""
