from django.urls import path

from moderation.views import people, queue, reporting, site_pages, tables

urlpatterns = [
    path("site/rules/", site_pages.rules, name="site_rules"),
    path("site/privacy/", site_pages.privacy, name="privacy"),
    path("c/<slug:slug>/p/<slug:uid>/report/", reporting.report_post, name="report_post"),
    path("c/<slug:slug>/pages/<slug:uid>/report/", reporting.report_page, name="report_page"),
    path("games/<slug:slug>/report/", reporting.report_listing, name="report_listing"),
    path("operator/", queue.queue, name="operator"),
    path("operator/record/", queue.record, name="operator_record"),
    path("operator/site/", site_pages.edit, name="operator_site"),
    path("operator/links/", people.links, name="operator_links"),
    path("operator/reports/<slug:uid>/", queue.report, name="operator_report"),
    path("operator/reports/<slug:uid>/files/<int:number>/", queue.report_file, name="operator_report_file"),
    path("operator/reports/<slug:uid>/dismiss/", queue.dismiss, name="operator_dismiss"),
    path("operator/reports/<slug:uid>/settle/", queue.settle, name="operator_settle"),
    path("operator/reports/<slug:uid>/reopen/", queue.reopen, name="operator_reopen"),
    path("operator/accounts/", people.accounts, name="operator_accounts"),
    path("operator/accounts/<int:pk>/", people.account, name="operator_account"),
    path("operator/accounts/<int:pk>/suspend/", people.suspend, name="operator_suspend"),
    path("operator/accounts/<int:pk>/reinstate/", people.reinstate, name="operator_reinstate"),
    path("operator/accounts/<int:pk>/two-steps/", people.reset_two_steps, name="operator_reset_two_steps"),
    path("operator/campaigns/", tables.campaigns, name="operator_campaigns"),
    path("operator/campaigns/<slug:slug>/", tables.campaign, name="operator_campaign"),
    path("operator/campaigns/<slug:slug>/take-down/", tables.take_down, name="operator_take_down"),
    path("operator/campaigns/<slug:slug>/put-back/", tables.put_back, name="operator_put_back"),
    path("operator/campaigns/<slug:slug>/delete/", tables.delete, name="operator_delete"),
    path("operator/campaigns/<slug:slug>/owner/", tables.name_owner, name="operator_name_owner"),
]
