from django.db import models


class Ledger(models.Model):
    """One signed chain. Whoever appends to it holds its campaign's lock."""

    log = models.CharField(max_length=64, unique=True)
    key = models.CharField(max_length=64)
    """The public key that the chain last named."""

    def __str__(self) -> str:
        return self.log


class Seal(models.Model):
    """A committed seed, and how far its use has come. The chain is the authority; this is its index."""

    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="seals")
    ref = models.CharField(max_length=64, unique=True)
    """The id of its `seal` record."""
    seed = models.CharField(max_length=64)
    holder = models.CharField(max_length=32, blank=True)
    """The member who asked for it; empty for the server."""
    scope = models.CharField(max_length=32)
    """Where it was asked for, and once declared, what it serves: a fight or a post."""
    declared_at = models.PositiveIntegerField(null=True)
    """The `seq` of its declaration."""
    nonce = models.CharField(max_length=64, blank=True)
    roller = models.CharField(max_length=32, blank=True)
    audience = models.TextField(blank=True)
    rolls = models.PositiveIntegerField(default=0)
    closed = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    void_from = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["ledger", "scope"], condition=models.Q(closed=False), name="open_seals")]
        constraints = [
            models.UniqueConstraint(
                fields=["ledger", "holder", "scope"],
                condition=models.Q(declared_at=None, closed=False),
                name="one_unused_seal",
            )
        ]

    def __str__(self) -> str:
        return self.ref


class Record(models.Model):
    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="records")
    seq = models.PositiveIntegerField()
    ref = models.CharField(max_length=64, unique=True)
    type = models.CharField(max_length=8)
    body = models.TextField()
    sig = models.CharField(max_length=128)
    seal_ref = models.CharField(max_length=64, blank=True, db_index=True)
    # The opening, which is outside the chain.
    salt = models.CharField(max_length=64, blank=True)
    terms = models.TextField(blank=True)
    concealed = models.JSONField(default=dict)
    """For each hash that stands in the terms, its salt and value."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ledger", "seq"], name="one_record_per_place")]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"
