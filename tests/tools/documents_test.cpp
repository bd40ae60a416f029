#include "support/needs.h"
#include "support/test_registry.h"
#include "tools/files/file_io.h"
#include "workbench.h"

#include <QBuffer>
#include <QImage>
#include <QTest>

namespace coppice::test {

class DocumentsTest : public QObject {
    Q_OBJECT

    static QByteArray pngOf(QSize size) {
        QImage picture(size, QImage::Format_ARGB32);
        picture.fill(Qt::red);
        QBuffer buffer;
        picture.save(&buffer, "png");
        return buffer.data();
    }

private slots:
    void aPictureComesInASizeThatEveryServerTakes_data() {
        QTest::addColumn<QSize>("saved");
        QTest::addColumn<QSize>("sent");
        QTest::newRow("ordinary") << QSize(300, 200) << QSize(300, 200);
        QTest::newRow("very wide") << QSize(9408, 600) << QSize(1568, 100);
        QTest::newRow("one pixel") << QSize(1, 1) << QSize(32, 32);
    }
    void aPictureComesInASizeThatEveryServerTakes() {
        QFETCH(QSize, saved);
        Workbench bench;
        bench.put("misnamed.jpg", pngOf(saved));
        const Image image = blocksOf<Image>(bench.call("read", {{"path", "misnamed.jpg"}}).blocks).value(0);
        QCOMPARE(image.mimeType, "image/png");
        QTEST(QImage::fromData(image.data).size(), "sent");
    }

    void aDamagedPictureNeverEntersTheHistory() {
        Workbench bench;
        bench.put("half.png", pngOf({300, 200}).left(100));
        const ToolResult result = bench.call("read", {{"path", "half.png"}});
        QVERIFY(blocksOf<Image>(result.blocks).isEmpty());
        VERIFY_HAS(said(result), "Cannot show the picture");
    }

    void aFileThatHidesItsSizeIsHeldToTheLimit() {
        QVERIFY(readWholeFile("/proc/self/status").value().startsWith("Name:"));
        VERIFY_HAS(readWholeFile("/proc/self/status", 10).error().message.toUtf8(), "over the limit of 10 bytes");
    }

    void aPdfGivesItsTextOrSaysWhyNot() {
        COPPICE_NEEDS(programPath("pdftotext"));
        Workbench bench;
        bench.put("a.pdf", "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
                           "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
                           "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 50]/Contents 4 0 R"
                           "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
                           "4 0 obj<</Length 40>>stream\nBT /F 12 Tf 10 20 Td (Total due) Tj ET \nendstream endobj\n"
                           "trailer<</Root 1 0 R>>\n");
        QCOMPARE(bench.read("a.pdf").trimmed(), "Total due");
        bench.put("b.pdf", "%PDF-1.1\nrubbish");
        VERIFY_HAS(bench.read("b.pdf"), "Cannot read the PDF");
    }
};

COPPICE_TEST(DocumentsTest)

} // namespace coppice::test

#include "documents_test.moc"
