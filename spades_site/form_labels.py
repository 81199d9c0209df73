"""How every form on the site draws its labels."""

from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeString


class FieldWithoutColon(BoundField):
    def label_tag(
        self,
        contents: str | None = None,
        attrs: dict[str, Any] | None = None,
        label_suffix: str | None = None,
        tag: str | None = None,
    ) -> SafeString:
        return super().label_tag(contents, attrs, "", tag)


class Renderer(DjangoTemplates):
    """Reaches the forms that come from libraries too."""

    bound_field_class = FieldWithoutColon
