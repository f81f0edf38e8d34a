// Runs in the page, after axe-core: `audit()` gives the faults of both themes, one a line.
{
  const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

  const coloursIn = (css) =>
    [...css.matchAll(/rgba?\(([^)]+)\)/g)].map((found) => [...found[1].split(",").map(Number), 1].slice(0, 4));
  const over = (top, ground) => ground.map((part, at) => (at < 3 ? top[at] * top[3] + part * (1 - top[3]) : 1));
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => sum + weight * linear(colour[at] / 255), 0);
  const contrast = (...pair) => {
    const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
    return (lighter + 0.05) / (darker + 0.05);
  };

  /** Each colour that may lie behind an element's text: every stop of a gradient counts. */
  const groundsOf = (element) => {
    if (!element) return [[255, 255, 255, 1]];
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    // The conic gradient is a countdown's ring, and a card's upper layer is only its corner.
    const gradient = backgroundImage.split("conic-gradient")[0].split(/(?:linear|radial)-gradient/).slice(1).at(-1);
    const stops = coloursIn(gradient ?? "").filter((stop) => stop[3] > 0);
    const layers = stops.length ? stops : coloursIn(backgroundColor);
    return groundsOf(element.parentElement).flatMap((ground) => layers.map((layer) => over(layer, ground)));
  };

  /** WCAG's ratio on the worst ground, for text and for suit symbols. */
  const faintParts = (scope) =>
    [...scope.querySelectorAll("*")].flatMap((element) => {
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      if (!hasText || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return [];
      if (element.closest(".visually-hidden, :disabled, [aria-disabled=true]:not(.card)")) return [];
      const style = getComputedStyle(element);
      const isSuit = element.matches(".suit");
      const [ink] = coloursIn(isSuit ? style.backgroundColor : style.color);
      const grounds = groundsOf(isSuit ? element.parentElement : element);
      const ratio = Math.min(...grounds.map((ground) => contrast(over(ink, ground), ground)));
      const isLarge = parseFloat(style.fontSize) >= (Number(style.fontWeight) >= 700 ? 18.66 : 24);
      if (ratio >= (isSuit || isLarge ? 3 : 4.5)) return [];
      return [`calculated contrast ${ratio.toFixed(2)}: ${element.outerHTML.slice(0, 110)}`];
    });

  /** The site's own words that a narrow box cuts in two. Names and codes may be cut. */
  const brokenWords = (scope) =>
    [...scope.querySelectorAll(":not(bdi, code, .visually-hidden, .visually-hidden *)")]
      .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
      .flatMap((node) =>
        [...node.data.matchAll(/[\p{L}\p{M}]{2,}/gu)].flatMap(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
          return lines.size > 1 ? [`broken word: ${word}`] : [];
        }));

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".visually-hidden");

  /** Words that the screen's edge or a box cuts off. An ellipsis, or a row that slides, is meant. */
  const cutTexts = (scope) =>
    [...scope.querySelectorAll(":not(option, textarea, .card, .card *)")].filter(isShown).flatMap((element) => {
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      return texts.flatMap((node) => {
        const range = new Range();
        range.selectNode(node);
        const { left, right, width } = range.getBoundingClientRect();
        for (let box = element; width && box; box = box.parentElement) {
          const { overflowX, textOverflow } = getComputedStyle(box);
          if (overflowX === "auto" || textOverflow === "ellipsis" || box.matches(".suit")) break;
          if (overflowX === "visible" && box.parentElement) continue;
          const edges = box.getBoundingClientRect();
          if (left < edges.left - 1.5 || right > edges.right + 1.5) return [`cut text: ${node.data.trim()}`];
        }
        return [];
      });
    });

  /** WCAG's 24 px. A link within a sentence is exempt. */
  const smallTargets = (scope) =>
    [...scope.querySelectorAll("a[href], button, select, summary, input")].filter(isShown).flatMap((control) => {
      const target = control.closest("label") ?? control;
      const { width, height } = target.getBoundingClientRect();
      const isInline = getComputedStyle(target).display === "inline";
      if (isInline && target.parentElement.innerText.trim() !== target.innerText.trim()) return [];
      return Math.min(width, height) < 24 ? [`small target: ${control.outerHTML.slice(0, 110)}`] : [];
    });

  const misfits = (scope) => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const sideways = scrollWidth > clientWidth ? [`sideways scrolling: ${scrollWidth} px`] : [];
    return [...sideways, ...cutTexts(scope), ...smallTargets(scope)];
  };

  globalThis.audit = async ({ fit = false } = {}) => {
    const root = document.documentElement;
    const scope = document.querySelector("dialog:modal") ?? root;
    await document.fonts.ready;
    const faults = [...brokenWords(scope), ...(fit ? misfits(scope) : [])].map((fault) => `layout: ${fault}`);
    for (const theme of ["light", "dark"]) {
      root.dataset.theme = theme;
      // The admin fades from one colour to the next.
      for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
      // A theme changes nothing but colours, so the other rules need to run only once.
      const rules = theme === "dark" ? { runOnly: COLOUR_RULES } : {};
      const { violations } = await globalThis.axe.run(scope, { preload: false, resultTypes: ["violations"], ...rules });
      const found = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 110)}`));
      faults.push(...[...found, ...faintParts(scope)].map((fault) => `${theme}: ${fault}`));
    }
    return faults;
  };
}
