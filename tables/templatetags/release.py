from django import template

from tables.pages.release import release_name

register = template.Library()
register.simple_tag(release_name)
