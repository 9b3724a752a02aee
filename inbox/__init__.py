"""What comes back from a mail or an alert, with no login: a link that answers a question, or a reply that is a post."""
