import factory
from allauth.account.models import EmailAddress

from accounts.models import User
from campaigns import actions, characters
from campaigns.locking import locked
from campaigns.models import Character, Member, Scene
from rules_core.codec import load_exactly

PASSWORD = "a long walk home"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"user{n}")
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.com")
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def confirmed(user, create, confirmed, **kwargs):
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=confirmed is not False)


class GmFactory(factory.django.DjangoModelFactory):
    """A new campaign, by way of its GM."""

    class Meta:
        model = Member

    user = factory.SubFactory(UserFactory)
    title = "The Asylum"
    system_key = "kult"

    @classmethod
    def _create(cls, model_class, **fields):
        return actions.create_campaign(**fields)


class SceneFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Scene

    title = "The Cellar"


class CharacterFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Character

    name = factory.Sequence(lambda n: f"Extra {n}")
    player = None
    sheet = factory.Dict({})

    @classmethod
    def _create(cls, model_class, campaign, player, sheet, **identity):
        with locked(campaign.pk):
            return characters.create_character(
                campaign, player, load_exactly(campaign.system.types.sheet, sheet), **identity
            )
