"""Reads the threads to make from stdin, and prints a member's session and where the threads are."""

import json
import sys

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.urls import reverse


def main() -> None:
    wanted = json.load(sys.stdin)
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)
    names = ("auth.User", "djconfig.Config", "spirit_category.Category", "spirit_topic.Topic", "spirit_comment.Comment")
    people, config, categories, topics, comments = (apps.get_model(name)._default_manager for name in names)
    for key, value in {"comments_per_page": wanted["page_size"], "_updated_at": "now"}.items():
        config.update_or_create(key=key, defaults={"value": value})
    users = [people.create(username=f"player{seat}", email=f"{seat}@example.com") for seat in range(wanted["authors"])]
    category, texts, threads = categories.create(title="Game"), wanted["texts"], []
    for length in wanted["lengths"]:
        topic = topics.create(user=users[0], category=category, title="Scene", comment_count=length)
        rows = ((users[at % len(users)], *texts[at % len(texts)]) for at in range(length))
        comments.bulk_create(
            (comments.model(topic=topic, user=user, comment=text, comment_html=html) for user, text, html in rows), 1000
        )
        page = f"{topic.get_absolute_url()}?page={length // wanted['page_size']}"
        threads.append({"page": page, "reply": reverse("spirit:comment:publish", args=[topic.pk])})
    client = Client()
    client.force_login(users[0])
    print(json.dumps({"session": client.cookies["sessionid"].value, "threads": threads}))


if __name__ == "__main__":
    main()
