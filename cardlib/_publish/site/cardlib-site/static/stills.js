// cardlib/stills.py, where there is no server: a notebook is saved and opened with stills for widgets.

export function keepStills(contents, { view, marks, wake }) {
  function frozen(model) {
    if (!model?.content?.cells) return model;
    const content = structuredClone(model.content);
    for (const { data = {}, metadata } of content.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (view in data && marks.some((mark) => mark in (metadata ?? {}))) {
        delete data[view];
        data["text/html"] = [data["text/html"], wake].flat().join("");
      }
    }
    return { ...model, content };
  }

  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (path, options) => frozen(await get(path, options));
  contents.save = (path, model) => save(path, frozen(model));
}
