<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warcraft3-map">
    <comment>Warcraft III map</comment>
    <icon name="farsight"/>
    <glob pattern="*.w3x"/>
    <glob pattern="*.w3m"/>
    <glob pattern="*.w3n"/>
    <magic><match type="string" offset="0" value="HM3W"/></magic>
  </mime-type>
  <mime-type type="model/x-warcraft3-mdx">
    <comment>Warcraft III model</comment>
    <icon name="farsight"/>
    <glob pattern="*.mdx"/>
    <magic priority="60"><match type="string" offset="0" value="MDLX"/></magic>
  </mime-type>
  <!-- Markdown uses this extension too. Only when both types claim it does the content decide. -->
  <mime-type type="text/markdown">
    <glob pattern="*.mdx"/>
  </mime-type>
</mime-info>
