"""Real PostgreSQL, Redis, Celery and SMTP. Time is moved by updating rows."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import stopped, wait_for

BROKER_LOST = "Connection to broker lost"


def test_the_compose_commands_come_up_healthy(stack):
    wait_for(lambda: stack.is_healthy("worker") and stack.is_healthy("beat"))
    wait_for(lambda: stack.health()[1]["sweep_age_seconds"] is not None)
    assert "REDIS_URL is set" in stack.log("web")
    assert list(stack.cwd.iterdir()) == []


def test_a_reminder_a_deadline_and_a_digest(stack, fight):
    fight.ana.plan("Inés bars the door.")
    fight.near_deadline()
    wait_for(lambda: stack.smtp.to(fight.bea.email, "Reminder"))
    assert fight.resolved() == []

    fight.pass_deadline()
    fight.wait_for_round_two()
    assert fight.resolved() == [1]

    stack.sql("UPDATE accounts_user SET digest_at = now() WHERE email = %s", fight.bea.email)
    [digest] = wait_for(lambda: stack.smtp.to(fight.bea.email, "What happened"))
    assert "Inés bars the door." in digest.get_body("plain").get_content()
    assert [len(stack.smtp.to(player.email, "Reminder")) for player in (fight.ana, fight.bea)] == [0, 1]


@pytest.mark.parametrize("first", ["answer", "workers"])
def test_two_workers_and_a_last_second_answer_resolve_once(stack, fight, first):
    fight.ana.plan("Inés waits.")
    form = fight.bea.plan_form("Just in time.")
    stack.start("worker", "second")
    try:
        with ThreadPoolExecutor() as pool, fight.held():
            if first == "workers":
                fight.pass_deadline()
                wait_for(lambda: {"worker", "second"} <= stack.blocked())
            answer = pool.submit(fight.bea.send, *form)
            wait_for(lambda: "web" in stack.blocked())
            if first == "answer":
                fight.pass_deadline()
                wait_for(lambda: {"worker", "second"} <= stack.blocked())
        wait_for(lambda: fight.resolved() and not stack.blocked())
        fight.wait_for_round_two()
        wait_for(lambda: stack.health()[1]["outbox_backlog"] == 0)
    finally:
        stack.kill("second")
    assert fight.resolved() == [1]
    # One plan for each fighter: hers either counted in round 1 or came back to her, with her words.
    assert fight.rounds_with("planned") == [1, 1, 1]
    assert "Just in time." in answer.result().html


def test_a_worker_killed_in_a_fight_loses_no_turn(stack, fight):
    with fight.held():
        fight.pass_deadline()
        wait_for(lambda: "worker" in stack.blocked())
        stack.kill("worker")
    assert fight.resolved() == []
    stack.start("worker")
    fight.wait_for_round_two()
    assert fight.resolved() == [1]


def test_a_worker_killed_while_sending_repeats_the_same_mail(stack, fight):
    fight.ana.plan("Inés waits.")
    stack.smtp.stalls.set()
    try:
        fight.near_deadline()
        wait_for(lambda: stack.smtp.to(fight.bea.email, "Reminder"))
        stack.kill("worker")
    finally:
        stack.smtp.stalls.clear()
    stack.sql("UPDATE notifications_mail SET due_at = now() WHERE due_at IS NOT NULL")  # the lease runs out
    stack.start("worker")
    wait_for(lambda: stack.health()[1]["outbox_backlog"] == 0 and stack.smtp.to(fight.bea.email, "Reminder")[1:])
    first, again = stack.smtp.to(fight.bea.email, "Reminder")
    assert first["Message-ID"] == again["Message-ID"]


def test_redis_stopped_loses_nothing(stack, fight):
    with stopped(stack.redis):
        fight.ana.plan("Written with no Redis.")
        fight.pass_deadline()
        wait_for(lambda: BROKER_LOST in stack.log("worker") and "Message Error" in stack.log("beat"))
        assert (stack.health()[0], fight.resolved()) == (200, [])
    fight.wait_for_round_two()
    assert fight.resolved() == [1]


def test_a_worker_survives_a_task_that_outlasts_its_connection(stack, fight):
    losses = stack.log("worker").count(BROKER_LOST)
    with fight.held():
        fight.pass_deadline()
        wait_for(lambda: "worker" in stack.blocked())
        with stopped(stack.redis):
            wait_for(lambda: stack.log("worker").count(BROKER_LOST) > losses)
    wait_for(lambda: stack.exited() or fight.is_told_of_round_two())
    assert (stack.exited(), fight.resolved()) == ({}, [1])


def test_redis_emptied_loses_nothing(stack, fight):
    with fight.held():
        fight.pass_deadline()
        wait_for(lambda: "worker" in stack.blocked() and stack.redis.client.llen("celery"))
        stack.redis.client.flushall()
    fight.wait_for_round_two()
    fight.ana.plan("Written after the flush.")
    assert fight.resolved() == [1]


def test_mail_waits_for_its_server(stack, fight):
    failed = "SELECT 1 FROM notifications_mail JOIN accounts_user u ON u.id = user_id WHERE attempts > 0 AND email = %s"
    with stopped(stack.smtp):
        fight.ana.plan("Written with no mail server.")
        fight.pass_deadline()
        wait_for(lambda: all(stack.sql(failed, player.email) for player in (fight.ana, fight.bea)))
        assert fight.resolved() == [1]
        assert stack.health()[1]["outbox_backlog"] >= 2
    stack.sql("UPDATE notifications_mail SET due_at = now() WHERE due_at IS NOT NULL")  # the back-off runs out
    wait_for(lambda: stack.health()[1]["outbox_backlog"] == 0)
    assert [len(stack.smtp.to(player.email, "Your turn")) for player in (fight.ana, fight.bea)] == [2, 2]


def test_a_worker_makes_the_outboxs_calls(stack, fights):
    """To a host off the list, so that the attempt shows in the outbox and nothing is called."""
    stack.sql(
        "WITH hook AS ("
        " INSERT INTO notifications_webhook (url, created_at, failure, is_gone, campaign_id)"
        " SELECT 'https://hook.invalid/a', now(), '', false, min(id) FROM campaigns_campaign RETURNING id)"
        " INSERT INTO notifications_mail"
        " (key, kind, channel, webhook_id, about, created_at, due_at, attempts, outcome, failure)"
        " SELECT 'call', 'test', 'discord', id, '{}', now(), now(), 0, '', '' FROM hook"
    )
    finished = "SELECT outcome FROM notifications_mail WHERE key = 'call' AND done_at IS NOT NULL"
    assert wait_for(lambda: stack.sql(finished)) == ["given up: host not allowed"]
    stack.sql("DELETE FROM notifications_mail WHERE key = 'call'")
    stack.sql("DELETE FROM notifications_webhook")
