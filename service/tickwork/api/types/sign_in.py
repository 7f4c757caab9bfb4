"""Signing in through a provider."""

import strawberry

from tickwork.accounts.sign_in import browser, identities
from tickwork.api.helpers.fields import field
from tickwork.api.helpers.mutations import mutation
from tickwork.api.types.accounts import UserPayload, UserUpdatePayload
from tickwork.rules.permissions import Permission


@strawberry.type(description="A service that the operator lets people sign in with.")
class SignInProvider:
    id: str = field("The id to pass to `signInStart`.")
    name: str = field("The name to show on a sign-in button.")


@strawberry.type(description="A sign-in that has begun.")
class SignInStartPayload:
    url: str = field("The provider's page. Open it in a browser within 10 minutes.")


@mutation(browser.start, SignInStartPayload, Permission.READ)
class SignInStartInput:
    """Begins a sign-in. It needs no token."""

    provider_id: str = field("One of `signInProviders`.")
    return_to: str = field(
        "Where the browser ends up, with `#code=…` or `#error=…`: the server's own page, or exactly an address that "
        "the operator has listed."
    )
    code_challenge: str = field("PKCE, S256: the SHA-256 of a random verifier, in base64url with no padding.")


@mutation(identities.finish, UserPayload, Permission.READ)
class SignInFinishInput:
    """With no token, logs in the identity's user, or makes one where sign-up is open. With a token that is not scoped
    and does not expire, links the identity to the caller. Either way it gives a new token.
    """

    code: str = field("From the fragment of `returnTo`. It lasts 2 minutes, and works once.")
    code_verifier: str = field("The one that `codeChallenge` was made from.")
    device_name: str = field("The new token's name.")


@mutation(identities.unlink, UserUpdatePayload, Permission.MANAGE)
class IdentityUnlinkInput:
    """Stops an identity from logging in as the caller. The tokens that it gave stay. Not allowed with a scoped
    token.
    """

    identity_id: strawberry.ID = field("One of the caller's own.")
