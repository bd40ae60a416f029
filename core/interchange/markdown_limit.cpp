#include "interchange/markdown_limit.h"

#include <md4c.h>

namespace coppice {

bool growsWithoutEnd(QByteArrayView markdown) {
    if (!markdown.contains("]:") && !markdown.contains('|'))
        return false;
    qint64 bytesLeft = 100'000 + 16 * markdown.size();
    const auto countLink = [](MD_SPANTYPE type, void *detail, void *left) {
        qint64 &bytes = *static_cast<qint64 *>(left);
        if (const auto *link = static_cast<MD_SPAN_A_DETAIL *>(detail); type == MD_SPAN_A)
            bytes -= qint64{link->href.size} + link->title.size;
        if (const auto *image = static_cast<MD_SPAN_IMG_DETAIL *>(detail); type == MD_SPAN_IMG)
            bytes -= qint64{image->src.size} + image->title.size;
        return bytes < 0 ? -1 : 0;
    };
    const auto countCell = [](MD_BLOCKTYPE type, void *, void *left) {
        qint64 &bytes = *static_cast<qint64 *>(left);
        bytes -= type == MD_BLOCK_TD ? 16 : 0;
        return bytes < 0 ? -1 : 0;
    };
    const auto pass = [](auto...) { return 0; };
    const MD_PARSER parser{0, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, countCell, pass, countLink, pass, pass};
    md_parse(markdown.constData(), static_cast<MD_SIZE>(markdown.size()), &parser, &bytesLeft);
    return bytesLeft < 0;
}

} // namespace coppice
