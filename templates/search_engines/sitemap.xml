<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for addresses in pages %}{% for address in addresses.values %}<url>
  <loc>{{ origin }}{{ address }}</loc>
{% for language, alternate in addresses.items %}  <xhtml:link rel="alternate" hreflang="{{ language }}" href="{{ origin }}{{ alternate }}"/>
{% endfor %}</url>
{% endfor %}{% endfor %}</urlset>
