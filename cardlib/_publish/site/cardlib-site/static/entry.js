// What a server does for `cardlib lab`, for the site. Like cardlib-slides, it needs no build.
(() => {
  const here = document.currentScript.src;

  async function plugin(shared) {
    const [{ Widget }, { PageConfig }, { keepStills }, { workBar }] = await Promise.all([
      ...["@lumino/widgets", "@jupyterlab/coreutils"].map(async (name) =>
        (await Object.values(shared[name])[0].get())(),
      ),
      ...["stills.js", "bar.js"].map((name) => import(new URL(name, here))),
    ]);

    // All is loaded by now, so this runs before the first notebook is opened.
    function activate(app) {
      keepStills(app.serviceManager.contents, JSON.parse(PageConfig.getOption("cardlibStills")));
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel) {
          const bar = new Widget({ node: workBar(app, panel.context, PageConfig.getBaseUrl()) });
          panel.contentHeader.addWidget(bar);
        },
      });
    }
    return { id: "cardlib-site:plugin", autoStart: true, activate };
  }

  let shared;
  (window._JUPYTERLAB ??= {})["cardlib-site"] = {
    init: (packages) => (shared = packages),
    get: () => plugin(shared).then((made) => () => made),
  };
})();
