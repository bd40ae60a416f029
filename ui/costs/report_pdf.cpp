#include "ui/costs/report_pdf.h"

#include "reports/report_formats.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextDocument>

namespace coppice {
namespace {

// Left to itself, QTextDocument would draw the charts at the resolution of a screen.
class PrintedPage : public QTextDocument {
protected:
    QVariant loadResource(int /*type*/, const QUrl &name) override {
        constexpr int sharpness = 3;
        QSvgRenderer chart(QByteArray::fromBase64(name.path().section(u',', 1).toLatin1()));
        QImage image(chart.defaultSize() * sharpness, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        chart.render(&painter);
        painter.end();
        addResource(ImageResource, name, image);
        return image;
    }
};

} // namespace

QByteArray reportAsPdf(const Report &report) {
    constexpr double margin = 56;
    constexpr double width = 900 + 2 * margin; // the page's own column, scaled to the paper
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    QPdfWriter writer(&pdf);
    writer.setTitle(u"Costs"_s);
    writer.setCreator(u"Coppice"_s);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({});

    PrintedPage page;
    page.setDocumentMargin(margin);
    page.setHtml(QString::fromUtf8(reportAsHtml(report)));
    page.setPageSize({width, width * writer.height() / writer.width()});
    page.print(&writer);
    return pdf.data();
}

} // namespace coppice
