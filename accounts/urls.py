from django.urls import path, re_path

from accounts import entrance, two_steps, views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("language/", views.set_language, name="set_language"),
    path("first/<str:token>/", views.claim_site, name="first_account"),
    path("invited/<slug:token>/", views.follow_signup_link, name="signup_link"),
    # These stand in for allauth's pages at the same addresses.
    path("signup/", entrance.SignUp.as_view(), name="account_signup"),
    path("login/", entrance.SignIn.as_view(), name="account_login"),
    path("2fa/totp/activate/", two_steps.activate, name="mfa_activate_totp"),
    path("2fa/authenticate/", two_steps.authenticate, name="mfa_authenticate"),
    path("confirm-email/", entrance.confirmation_sent, name="account_email_verification_sent"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", entrance.confirm_address, name="account_confirm_email"),
]
