import pytest

from tests.dumps.reading import read

# Name, rows, rows set aside, scale, and the columns in the order in which they are described.
DUMPS = """\
amazon-2018.json.gz 600 0 1-5 reviewText,summary,overall,asin,reviewerID,unixReviewTime
amazon-alexa.tsv 600 6 1-5 verified_reviews,rating,date
amazon-fine-food.csv 300 0 1-5 Text,Summary,Score,ProductId,UserId,Time,Id
booking.csv 600 0 1-10 Positive_Review,Negative_Review,Reviewer_Score,Hotel_Name,Review_Date
google-play.csv 600 0 1-5 content,score,userName,at,reviewId
snap-finefoods.txt 244 0 1-5 review/text,review/summary,review/score,product/productId,review/userId,\
review/time
thermobecher.csv.gz 28019 10 1-5 Text,Bewertung
title-above-header.xlsx 100 0 1-5 Review Text,Review Title,Stars,Product
tripadvisor-lara 158 0 1-5 Content,Rating,Hotel,Author,Date
tripadvisor-scraper.csv 300 0 10-50 review body,review title,rating,hotel name,user name,review date
"""
EXPECTED = dict(line.split(" ", 1) for line in DUMPS.splitlines())


@pytest.mark.parametrize("name", EXPECTED)
def test_real_dumps_need_no_flag(shared_data, name):
    reading = read([shared_data / "dumps" / name])
    described = reading.described
    rows = sum(dump.rows for dump in reading.dumps)
    columns = ",".join(described["columns"].values())
    assert f"{rows} {len(reading.set_aside)} {described['scale']} {columns}" == EXPECTED[name]
    assert None not in reading.field("stars")
    assert "date" not in described["columns"] or None not in reading.field("posted_at")
    assert not any(reading.field("repaired"))
