// Lists what is wrong with the size or the label of each control on the page, at the window's present width.
(windowWidth) => {
  const FINGER = 43.5; // 44 px, less rounding.
  const NARROWEST = 32; // One of a row of chips.
  const IN_TEXT = 24; // WCAG's least size, for a button within a sentence or a table.
  const CONTROLS = "button, summary, select, textarea, input:not([type=hidden]), .buttons a, .md-header a, " +
    ".front-links a, .screen-tabs a";
  const TABS = ".screen-tabs > *";

  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const isCutShort = (element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
  const nameOf = (control) =>
    control.ariaLabel || control.getAttribute("aria-labelledby") ||
    [...control.labels ?? []].map((label) => label.textContent).join("").trim() ||
    (control.matches("input, select, textarea") ? "" : control.textContent.trim());

  /** A button may reach further than it is drawn, by a pseudo-element. */
  function size(target) {
    const { width, height } = target.getBoundingClientRect();
    const reach = getComputedStyle(target, "::after");
    if (reach.position !== "absolute") return [width, height];
    return [Math.max(width, parseFloat(reach.width) || 0), Math.max(height, parseFloat(reach.height) || 0)];
  }

  function* faultsOf(control) {
    const target = control.matches("[type=radio], [type=checkbox], [type=file]") ? control.labels[0] : control;
    if (!target || !isDrawn(target)) return;
    if (!nameOf(control)) yield "has no label";
    const [width, height] = size(target);
    const isInText = control.closest("p, td, th, li") && !control.closest("form, .screens, .buttons, .md-nav");
    if (width < (isInText ? 16 : NARROWEST) || height < (isInText ? IN_TEXT : FINGER)) {
      yield `is ${Math.round(width)} by ${Math.round(height)} px`;
    }
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (control.matches(TABS) && !document.querySelector(":modal, .md-search.is-open")) {
      const topmost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      const isCovered = topmost && !control.contains(topmost) && !topmost.closest(".md-header, .tap-shield");
      if (isCovered) yield `is covered by ${topmost.localName}.${topmost.className}`;
    }
    if ((left < -1 || right > windowWidth + 1) && !control.closest(".scroller")) yield "is off the screen";
    if (control.matches("[inputmode=numeric], [type=number]") && isCutShort(control)) yield "hides its number";
    const isWhole = (label) => !isDrawn(label) || label.offsetWidth <= 1 || !isCutShort(label);
    const captions = control.matches("button, summary") && !isInText ? [control] : [...control.labels ?? []];
    if (!captions.every(isWhole)) yield "has its label cut short";
  }

  const faults = [...document.querySelectorAll(CONTROLS)].flatMap((control) =>
    [...faultsOf(control)].map((fault) => `${control.localName} “${nameOf(control).slice(0, 30) || control.name}” ${fault}`)
  );
  if (document.documentElement.scrollWidth > windowWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
};
