from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# A table gives it a strip of the screen.
LONGEST_TEXT = 160


class Bulletin(models.Model):
    # By language. At least one is there.
    texts = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("notice")
        verbose_name_plural = _("notices")

    def __str__(self) -> str:
        return str(self.texts[self.language_for(settings.LANGUAGE_CODE)])

    @property
    def has_ended(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    def language_for(self, wanted: str) -> str:
        """That one if it was written, else the first of the site's languages that was."""
        return next(
            code for code in (wanted, *dict(settings.LANGUAGES), *self.texts) if code in self.texts
        )
