site_name: probkernel
site_description: Probability basics and kernel methods, learnt by working exercises whose solutions are tested
site_url: !ENV SITE_URL
copyright: Text under CC BY 4.0, code under the MIT licence. Maths is set in STIX Two Math (SIL Open Font License).

theme:
  name: material
  custom_dir: src/booktools/site/theme
  font: false
  icon:
    logo: material/sigma
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css:
  - assets/book.css
  - assets/slider.css
  - assets/run/code.css
  - assets/ask/box.css
  - assets/practice/page.css
  - assets/work/work.css
  - assets/print.css

extra_javascript:
  - { path: assets/ask/box.js, type: module }
  - { path: assets/work/page.js, type: module }
  - { path: assets/search/field.js, type: module }
  - { path: assets/slider.js, type: module }
  - { path: assets/run/buttons.js, type: module }

extra:
  # Where the Run button gets Pyodide: a full address, or one relative to the site's root.
  pyodide_url: !ENV [PYODIDE_URL, "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"]
  # Where the Edit button gets its editor, likewise.
  editor_url: !ENV [EDITOR_URL, "https://cdn.jsdelivr.net/npm/prism-code-editor@5.4.1/dist/"]

hooks:
  - src/booktools/site/hooks.py
  - src/booktools/site/search_index.py

plugins:
  - search # for the theme's dialog; src/booktools/site/search_index.py makes the index
  - mkdocs-jupyter: # runs and caches the labs; src/booktools/site/labs.py gives it our template
      include: ["labs/*.py"]
      ignore: ["*.md"] # or it parses every page at every rebuild
      execute: true
      allow_errors: false
      markdown_cell_processor: mkdocs
      mathjax_version: 2 # any other puts a MathJax loader on every page
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            docstring_section_style: list
            filters: ["!^_", "!^(tiles|feature_count)$"]
            separate_signature: true
            show_signature_annotations: true

markdown_extensions:
  - booktools.site.extension
  - admonition
  - attr_list
  - md_in_html
  - tables
  - smarty:
      substitutions: { right-single-quote: ’ } # the theme would escape an entity in a title
  - pymdownx.highlight:
      pygments_lang_class: true
      line_spans: line # so that each line can wrap under its own indent
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

validation:
  omitted_files: warn
  absolute_links: relative_to_docs
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Exercise sheet 5:
      - sheet-5/5-1-joint-table.md
      - sheet-5/5-2-bayes.md
      - sheet-5/5-3-screening.md
      - sheet-5/5-4-normal.md
      - sheet-5/5-5-feature-maps.md
      - sheet-5/5-6-building-kernels.md
  - Concept check:
      - concept-check/index.md
      - concept-check/1-min-kernel.md
      - concept-check/2-fourth-power.md
      - concept-check/3-bilinear.md
      - concept-check/4-kernelized-lad.md
      - concept-check/5-parallelogram.md
      - concept-check/6-rbf-spikes.md
      - concept-check/7-rbf-decay.md
      - concept-check/8-least-norm.md
  - practice.md
  - progress.md
  - Lessons:
      - lessons/1-probability.md
      - lessons/2-linear-algebra.md
      - lessons/3-feature-maps.md
      - lessons/4-kernel-ridge.md
      - lessons/5-representer.md
      - lessons/6-svm.md
      - lessons/7-convexity.md
      - lessons/8-estimating.md
      - lessons/9-covariance.md
      - lessons/prove-or-refute.md
  - Labs:
      - labs/diagnosis.py
      - labs/own-table.py
      - labs/is-it-a-kernel.py
  - Reference:
      - reference/notation.md
      - reference/answers.md
      - reference/saved-work.md
      - reference/errata.md
      - reference/api.md
      - reference/running.md
      - reference/sheets.md
      - reference/benchmarks.md
      - reference/writing.md
      - reference/changelog.md
  - print.md
